# Stands in for mysql: port 3306, MYSQL_* variables, /docker-entrypoint-initdb.d, and options as arguments.
FROM lastcall-local/base
COPY conda /opt/mysql
RUN useradd --system --user-group --uid 999 mysql \
 && mkdir -p /docker-entrypoint-initdb.d /etc/mysql/conf.d \
 && install -d -o mysql -g mysql -m 1777 /var/lib/mysql /var/run/mysqld
COPY my.cnf /etc/my.cnf
COPY entrypoint.sh /usr/local/bin/docker-entrypoint.sh
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/mysql/bin
VOLUME /var/lib/mysql
EXPOSE 3306 33060
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["mysqld"]
