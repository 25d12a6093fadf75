# From the root of a checkout: docker build -f deploy/Dockerfile -t motorpool .
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --loglevel=error && mv motorpool-*.tgz motorpool.tgz

FROM node:24-bookworm-slim
WORKDIR /opt/motorpool
COPY --from=build /source/motorpool.tgz .
RUN npm install --prefix . --ignore-scripts --no-audit --no-fund --cache .npm ./motorpool.tgz && rm -r .npm motorpool.tgz
RUN ln -s /opt/motorpool/node_modules/motorpool/bin/motorpool.js /usr/local/bin/motorpool && install -d -o node -g node /data
COPY deploy/entrypoint.sh /usr/local/bin/entrypoint.sh

# Pages put the image's name in the commands that they show.
ENV MOTORPOOL_DATA=/data MOTORPOOL_IMAGE=motorpool
USER node
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8080/api/v1/health').then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["sh", "/usr/local/bin/entrypoint.sh"]
CMD ["serve", "--host", "0.0.0.0"]
