# From the repository's root: docker build -f infra/Dockerfile -t leasegate .
FROM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN npm run package -- /tmp/package \
 && mkdir -p /app/web \
 && tar -xzf /tmp/package/leasegate-*.tgz -C /app --strip-components=1 \
 && tar -xf /app/apps/web/dist/web.tar -C /app/web --no-same-owner \
 && rm /app/apps/web/dist/web.tar

FROM node:24-bookworm-slim
COPY --from=build /app /app
COPY --chmod=755 infra/entrypoint.sh /usr/local/bin/leasegate
ENV NODE_ENV=production NEXT_TELEMETRY_DISABLED=1 HOST=0.0.0.0
USER 1000:1000
EXPOSE 4700
ENTRYPOINT ["leasegate"]
CMD ["gate"]
