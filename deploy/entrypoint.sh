#!/bin/sh
# The data folder's own lock names a process and a loopback port, and a second container can see neither.
if [ -z "$DATABASE_URL" ]; then
  exec 9<"$MOTORPOOL_DATA"
  if ! flock --nonblock 9; then
    echo "Another container is using $MOTORPOOL_DATA. Run commands inside that one, with docker exec." >&2
    exit 2
  fi
fi
exec motorpool "$@"
