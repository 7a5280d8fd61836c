#!/usr/bin/env bash
# Prepares an empty data folder as the official MySQL and MariaDB images do, then runs the server.
set -euo pipefail
shopt -s nullglob
readonly DATA=/var/lib/mysql

[[ $1 != -* ]] || set -- mysqld "$@"
[[ $1 == mysqld || $1 == mariadbd ]] || exec "$@"
if ((EUID == 0)); then
  chown -R mysql:mysql "$DATA"
  exec setpriv --reuid=mysql --regid=mysql --init-groups "$0" "$@"
fi
[[ ! -d $DATA/mysql ]] || exec "$@"

is_mariadb() { command -v mariadbd >/dev/null; }

# setting NAME: from MYSQL_NAME or MYSQL_NAME_FILE. On MariaDB, MARIADB_NAME comes first.
setting() {
  local names=("MYSQL_$1") name file
  if is_mariadb; then names=("MARIADB_$1" "MYSQL_$1"); fi
  for name in "${names[@]}"; do
    file=${name}_FILE
    if [[ -n ${!name:-} ]]; then printf %s "${!name}" && return; fi
    if [[ -n ${!file:-} ]]; then cat "${!file}" && return; fi
  done
}

quote() {
  local text=${1//\\/\\\\}
  printf "'%s'" "${text//\'/\'\'}"
}

refuse() {
  echo "[ERROR] [Entrypoint]: $1" >&2
  exit 1
}

root_password=$(setting ROOT_PASSWORD)
root_host=$(setting ROOT_HOST)
database=$(setting DATABASE)
user=$(setting USER)
password=$(setting PASSWORD)
if [[ -n $(setting RANDOM_ROOT_PASSWORD) ]]; then
  root_password=$(head -c 24 /dev/urandom | base64)
  echo "[Note] [Entrypoint]: GENERATED ROOT PASSWORD: $root_password"
fi
[[ -n $root_password$(setting ALLOW_EMPTY_PASSWORD)$(setting ALLOW_EMPTY_ROOT_PASSWORD) ]] ||
  refuse "Database is uninitialized and password option is not specified"
is_mariadb || [[ $user != root ]] || refuse 'MYSQL_USER="root" cannot be used for the root user'

accounts() {
  echo "alter user root@localhost identified by $(quote "$root_password");"
  if [[ $root_host != localhost ]]; then
    echo "create user root@$(quote "${root_host:-%}") identified by $(quote "$root_password");"
    echo "grant all on *.* to root@$(quote "${root_host:-%}") with grant option;"
  fi
  [[ -z $database ]] || echo "create database if not exists \`$database\`;"
  if [[ -n $user && -n $password ]]; then
    echo "create user $(quote "$user")@'%' identified by $(quote "$password");"
    [[ -z $database ]] || echo "grant all on \`${database//_/\\_}\`.* to $(quote "$user")@'%';"
  fi
  if is_mariadb; then
    local secret=$RANDOM$RANDOM$RANDOM host
    printf '[mariadb-client]\nuser=healthcheck\npassword=%s\n' "$secret" >"$DATA/.my-healthcheck.cnf"
    for host in 127.0.0.1 ::1 localhost; do echo "create user healthcheck@'$host' identified by '$secret';"; done
  fi
}

# shellcheck disable=SC2120 # Scripts in the init folder pass it options.
docker_process_sql() { MYSQL_PWD=$root_password mysql --protocol=socket -uroot --comments --database="$database" "$@"; }

if is_mariadb; then
  mariadb-install-db --datadir="$DATA" --auth-root-authentication-method=normal --skip-test-db \
    --skip-name-resolve --cross-bootstrap "${@:2}" >/dev/null
else
  "$@" --initialize-insecure
fi

# As in the official images, this first server answers `mysqladmin ping` on its socket, but not on TCP.
"$@" --skip-networking &
until mysqladmin --protocol=socket -uroot ping &>/dev/null; do
  kill -0 $! || refuse "Unable to start server."
  sleep 0.1
done
accounts | mysql --protocol=socket -uroot
for file in /docker-entrypoint-initdb.d/*; do
  echo "[Note] [Entrypoint]: running $file"
  case $file in
    *.sh)
      # shellcheck source=/dev/null
      if [[ -x $file ]]; then "$file"; else source "$file"; fi
      ;;
    *.sql) docker_process_sql <"$file" ;;
    *.sql.gz) gunzip -c "$file" | docker_process_sql ;;
  esac
done
kill $!
wait
echo "[Note] [Entrypoint]: init process done. Ready for start up."
exec "$@"
