#!/usr/bin/env bash
# The tests of the official script that Compose files use.
set -euo pipefail

ask() { mariadb --defaults-extra-file=/var/lib/mysql/.my-healthcheck.cnf --skip-column-names "$@"; }

(($# > 0)) || { echo "At least one argument required" >&2 && exit 1; }
for test in "$@"; do
  case $test in
    --connect) [[ $(ask --protocol=tcp -e 'select @@skip_networking') == 0 ]] ;;
    --innodb_initialized)
      [[ $(ask -e "select 1 from information_schema.engines where engine = 'innodb' and support in ('YES', 'DEFAULT')") == 1 ]]
      ;;
    --su-mysql | --su=*) ;;
    *) echo "Unknown healthcheck option $test" >&2 && exit 1 ;;
  esac
done
