# Java as a hardened image has it: no shell, no other program, and not root.
ARG JAVA_IMAGE
FROM $JAVA_IMAGE AS full
RUN mkdir -p /slim/opt /slim/tmp && chmod 1777 /slim/tmp && cp -a /opt/java /slim/opt \
 && ldd /opt/java/openjdk/bin/java /opt/java/openjdk/lib/libzip.so /opt/java/openjdk/lib/server/libjvm.so \
  | grep -oE ' /(usr/)?lib[^ ]+|^\s/lib[^ ]+' | sort -u | xargs cp -L --parents -t /slim \
 && cp -L --parents -t /slim /lib/*/libdl.so.2 /lib/*/libpthread.so.0 /lib/*/librt.so.1

FROM scratch
COPY --from=full /slim /
ENV PATH=/opt/java/openjdk/bin
USER 65532:65532
ENTRYPOINT ["java", "-jar"]
