#!/usr/bin/env bash
set -euo pipefail

[[ $1 != -* ]] || set -- postgres "$@"
if [[ $1 == postgres && ! -s $PGDATA/PG_VERSION ]]; then
  read -ra options <<<"${POSTGRES_INITDB_ARGS:-}"
  initdb --username=postgres --pwfile=<(echo "${POSTGRES_PASSWORD:?}") "${options[@]}"
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
fi
exec "$@"
