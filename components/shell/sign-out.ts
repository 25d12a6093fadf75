import { toast } from "sonner";
import { mayLeave } from "@/components/ui/use-leave-warning";
import { api } from "@/lib/api/client";
import { messageOf } from "@/lib/api/errors";

export function signOut(): void {
  if (!mayLeave()) return;
  api.session.signOut().then(
    () => location.assign("/sign-in"),
    (error) => toast.error(messageOf(error)),
  );
}
