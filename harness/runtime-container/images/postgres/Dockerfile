# Stands in for postgres: port 5432, POSTGRES_* variables, /docker-entrypoint-initdb.d, and options as arguments.
FROM lastcall-local/base
RUN mkdir -p /etc/postgresql-common && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.conf \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends -o Dpkg::Options::=--force-confold postgresql \
 && ln -s /usr/lib/postgresql/*/bin/* /usr/local/bin \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
RUN install -d -o postgres -g postgres -m 700 /var/lib/postgresql/data
COPY entrypoint.sh /usr/local/bin/docker-entrypoint.sh
ENV PGDATA=/var/lib/postgresql/data LANG=C.UTF-8
USER postgres
EXPOSE 5432
STOPSIGNAL SIGINT
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]
