# Stands in for rabbitmq's management image: ports 5672 and 15672, RABBITMQ_DEFAULT_* and /etc/rabbitmq.
FROM lastcall-local/base
COPY conda /opt/conda
RUN useradd --system --user-group --uid 999 --home-dir /var/lib/rabbitmq rabbitmq \
 && install -d -o rabbitmq -g rabbitmq -m 1777 /var/lib/rabbitmq /var/log/rabbitmq /etc/rabbitmq /etc/rabbitmq/conf.d \
 && sed -i 's/^SYS_PREFIX=.*/SYS_PREFIX=/' /opt/conda/lib/rabbitmq/sbin/rabbitmq-defaults \
 && echo '[rabbitmq_management,rabbitmq_prometheus].' >/etc/rabbitmq/enabled_plugins \
 && printf 'loopback_users.guest = false\nlog.console = true\n' >/etc/rabbitmq/conf.d/10-defaults.conf
COPY entrypoint.sh /usr/local/bin/docker-entrypoint.sh
ENV PATH=/opt/conda/lib/rabbitmq/sbin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/conda/bin \
    HOME=/var/lib/rabbitmq LANG=C.UTF-8 \
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS="+sbwt none +sbwtdcpu none +sbwtdio none"
VOLUME /var/lib/rabbitmq
EXPOSE 4369 5671 5672 15671 15672 15691 15692 25672
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["rabbitmq-server"]
