#!/usr/bin/env bash
# Prepares an empty data folder as the official image does, then runs the server.
set -euo pipefail
shopt -s nullglob

[[ $1 != -* ]] || set -- postgres "$@"
[[ $1 == postgres && ! -s $PGDATA/PG_VERSION ]] || exec "$@"

export POSTGRES_USER=${POSTGRES_USER:-postgres}
export POSTGRES_DB=${POSTGRES_DB:-$POSTGRES_USER}
read -ra options <<<"${POSTGRES_INITDB_ARGS:-}"
initdb --username="$POSTGRES_USER" --pwfile=<(echo "${POSTGRES_PASSWORD:?}") "${options[@]}"
echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"

scripts=(/docker-entrypoint-initdb.d/*)
if [[ $POSTGRES_DB != postgres || ${#scripts[@]} -gt 0 ]]; then
  # This first server answers on its socket, but not on TCP.
  pg_ctl --wait --options="-c listen_addresses=''" start
  [[ $POSTGRES_DB == postgres ]] || createdb --username="$POSTGRES_USER" "$POSTGRES_DB"
  for file in "${scripts[@]}"; do
    case $file in
      *.sh) bash "$file" ;;
      *.sql) psql -v ON_ERROR_STOP=1 --username="$POSTGRES_USER" --dbname="$POSTGRES_DB" --file="$file" ;;
    esac
  done
  pg_ctl --wait --mode=fast stop
fi
exec "$@"
