ARG NODE_IMAGE=node:22-slim
FROM ${NODE_IMAGE}
COPY server.js redis.js /app/
USER 1000
EXPOSE 8080
CMD ["node", "/app/server.js"]
