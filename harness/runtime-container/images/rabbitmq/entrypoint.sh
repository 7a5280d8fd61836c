#!/usr/bin/env bash
# Runs RabbitMQ's own programs as its user, as the official image does.
set -euo pipefail

if [[ $1 == rabbitmq* ]] && ((EUID == 0)); then
  chown -R rabbitmq /var/lib/rabbitmq
  exec setpriv --reuid=rabbitmq --regid=rabbitmq --init-groups "$@"
fi
exec "$@"
