# Stands in for mariadb: all that the mysql folder's image has, MARIADB_* variables and healthcheck.sh.
FROM lastcall-local/base
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends mariadb-server \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /var/lib/mysql /etc/mysql/mariadb.conf.d/* \
 && mkdir /docker-entrypoint-initdb.d \
 && install -d -o mysql -g mysql -m 1777 /var/lib/mysql /run/mysqld \
 && printf '[mariadbd]\nskip-name-resolve\ncharacter-set-server=utf8mb4\n' >/etc/mysql/mariadb.conf.d/docker.cnf
COPY entrypoint.sh /usr/local/bin/docker-entrypoint.sh
COPY healthcheck.sh /usr/local/bin/
VOLUME /var/lib/mysql
EXPOSE 3306
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["mariadbd"]
