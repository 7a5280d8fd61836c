package dev.lastcall.probe.watch;

import java.util.HashMap;
import java.util.Map;

/** Whose code a class is, by the longest listed prefix of its name. */
final class Packages {
  enum Standing {
    /** The target's own, or a framework's that runs the target's tasks. Whatever is not listed. */
    APPLICATION,
    /** Passes work on for its caller. */
    WRAPPER,
    /** Passes work on to threads of its own. What it submits with no work inside is plumbing. */
    EXECUTOR,
    /** Moves a request or a result to another thread, which must know the task. */
    CARRIER,
    /** Passes work on after a delay. */
    RELAY,
    /** Has pools and threads for its own needs. */
    PLUMBING;

    boolean holdsWork() {
      return this == WRAPPER || this == EXECUTOR;
    }
  }

  private static final Map<String, Standing> PREFIXES = new HashMap<>();

  static {
    list(
        Standing.APPLICATION,
        """
        org.springframework.aop.interceptor.Async org.springframework.samples.
        org.springframework.web.context.request.async. io.quarkus.arc.impl.Event
        """);
    list(
        Standing.WRAPPER,
        """
        java. jdk.internal.reflect. jdk.internal.vm. jdk.proxy com.sun.proxy. dev.lastcall.probe.
        kotlin. scala. com.google.common.util.concurrent.
        com.codahale.metrics.Instrumented io.micrometer.context.
        io.micrometer.core.instrument.internal. io.opentelemetry.context.
        io.opentelemetry.javaagent. brave.propagation. org.apache.commons.lang3.concurrent.
        org.springframework.aop. org.springframework.cglib. org.springframework.context.event.
        org.springframework.context.support. org.springframework.core.task.
        org.springframework.scheduling. org.springframework.security.concurrent.
        org.springframework.security.task. org.springframework.util.concurrent.
        io.grpc.Context$1 io.grpc.Context$2
        """);
    list(
        Standing.EXECUTOR,
        """
        kotlinx.coroutines. reactor.core.scheduler. io.netty.util.concurrent. io.vertx.core.impl.
        io.vertx.core.internal. io.vertx.core.Vertx io.vertx.core.Context
        io.vertx.core.WorkerExecutor org.jboss.threads. io.quarkus. io.smallrye.context.
        org.eclipse.microprofile.context.
        """);
    list(
        Standing.CARRIER,
        """
        reactor.core.publisher.MonoSubscribeOn reactor.core.publisher.FluxSubscribeOn
        reactor.core.publisher.MonoPublishOn reactor.core.publisher.FluxPublishOn
        io.netty.channel.AbstractChannelHandlerContext$ io.vertx.core.impl.future.
        io.vertx.core.http.impl. io.vertx.core.eventbus.impl. io.vertx.ext.web.
        org.jboss.resteasy. io.quarkus.resteasy. io.quarkus.undertow. io.quarkus.vertx.http.
        io.quarkus.vertx.web.
        """);
    list(
        Standing.RELAY,
        """
        reactor.core.publisher.MonoDelay kotlinx.coroutines.TimeoutCoroutine
        io.smallrye.mutiny.operators.uni.UniFailOnTimeout
        java.util.concurrent.CompletableFuture$TaskSubmitter
        java.util.concurrent.CompletableFuture$Timeout
        java.util.concurrent.CompletableFuture$DelayedCompleter
        """);
    list(
        Standing.PLUMBING,
        """
        java.lang.Process java.lang.ref. java.net. java.nio. java.util.logging.
        java.util.prefs. jdk. sun. com.sun. org.springframework. org.apache. org.eclipse.
        org.glassfish. org.jboss. org.xnio. io.undertow. io.netty. io.vertx. io.grpc. reactor.
        io.reactivex. com.zaxxer. com.mchange. io.agroal. com.alibaba.druid. org.postgresql.
        com.mysql. org.mariadb. oracle. com.microsoft.sqlserver. org.h2. org.hibernate. io.r2dbc.
        com.mongodb. com.datastax. io.lettuce. redis.clients. org.redisson. com.hazelcast.
        com.rabbitmq. io.nats. org.elasticsearch. co.elastic. okhttp3. okio. org.asynchttpclient.
        software.amazon. com.amazonaws. com.azure. com.google.api. com.google.auth.
        com.google.cloud. com.google.common. com.github.benmanes.caffeine. org.ehcache.
        ch.qos.logback. org.slf4j. net.logstash. com.lmax.disruptor. io.micrometer.
        com.codahale.metrics. io.prometheus. io.opentelemetry. brave. zipkin2. io.sentry. datadog.
        com.newrelic. io.github.resilience4j.timelimiter. io.github.resilience4j.circuitbreaker.
        dev.failsafe.TimeoutExecutor io.netty.util.concurrent.DefaultPromise
        io.netty.channel.AbstractChannelHandlerContext$WriteTask
        io.netty.channel.AbstractChannelHandlerContext$Tasks org.jboss.threads.EnhancedViewExecutor$
        kotlinx.coroutines.internal.LimitedDispatcher$Worker
        """);
  }

  static Standing standing(String className) {
    String longest = "";
    for (String prefix : PREFIXES.keySet()) {
      if (prefix.length() > longest.length() && className.startsWith(prefix)) {
        longest = prefix;
      }
    }
    return PREFIXES.getOrDefault(longest, Standing.APPLICATION);
  }

  private static void list(Standing standing, String prefixes) {
    for (String prefix : prefixes.strip().replace('\n', ' ').split(" ", -1)) {
      PREFIXES.put(prefix, standing);
    }
  }
}
