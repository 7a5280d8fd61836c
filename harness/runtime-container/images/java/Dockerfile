# Stands in for eclipse-temurin:RELEASE-jre.
FROM lastcall-local/base
COPY openjdk /opt/java/openjdk
ENV JAVA_HOME=/opt/java/openjdk PATH=/opt/java/openjdk/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8
RUN java -Xshare:dump >/dev/null
