# Untested: no container engine has built or run this file. docs/deploy.md says what was checked without one.

FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Without its script, onnxruntime-node keeps its CPU binaries and downloads nothing for CUDA.
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
# tini passes signals on, also those that come before the server listens for them, and reaps inference processes.
RUN apt-get update && apt-get install --yes --no-install-recommends tini && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/package.json /app/LICENSE /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/cli.js /usr/local/bin/factmend && install -d -o node -g node /data /models

# The server refuses to listen on this address without FACTMEND_API_KEYS.
ENV NODE_ENV=production FACTMEND_HOME=/data FACTMEND_CACHE=/models FACTMEND_HOST=0.0.0.0 PORT=8787
# The image's user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data

# With MODELS=all the image holds every model and needs no hub. Otherwise each is fetched into /models on first use.
ARG MODELS=none
RUN case "$MODELS" in none) ;; all) factmend models pull --all ;; *) echo 'MODELS is all or none' >&2; exit 2 ;; esac

VOLUME ["/data", "/models"]
EXPOSE 8787
HEALTHCHECK --interval=15s --timeout=5s --start-period=15m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.FACTMEND_PORT || process.env.PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "factmend"]
CMD ["serve"]
