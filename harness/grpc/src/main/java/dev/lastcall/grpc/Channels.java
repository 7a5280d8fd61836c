package dev.lastcall.grpc;

import dev.lastcall.engine.runtime.Endpoint;
import io.grpc.ChannelCredentials;
import io.grpc.ConnectivityState;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.TrustManagerFactory;

/**
 * One workload's connections to a replica. A call never waits for another to end: where the server
 * limits the calls of a connection, a further one is opened, as by a further client.
 */
final class Channels implements AutoCloseable {
  /**
   * Only the target is ever called, and like the kubelet Lastcall does not verify its certificate.
   */
  static final TrustManagerFactory TRUSTING = InsecureTrustManagerFactory.INSTANCE;

  /**
   * With a fixed, wide window the client writes nothing while it reads replies. A write to a server
   * that has answered and gone would fail the connection, and with it the replies not yet read.
   */
  private static final int WINDOW = 1 << 30;

  /** A channel, and how many calls are open on it. */
  record Lane(ManagedChannel channel, AtomicInteger open) {}

  private final Endpoint to;
  private final boolean tls;
  private final List<Lane> lanes = new ArrayList<>();
  private volatile int mostCalls;

  Channels(Endpoint to, boolean tls, int mostCalls) {
    this.to = to;
    this.tls = tls;
    this.mostCalls = mostCalls;
  }

  /** A channel with no retry, proxy or name resolution. Its listeners must not block. */
  static ManagedChannel open(Endpoint to, boolean tls) {
    ChannelCredentials credentials =
        tls
            ? TlsChannelCredentials.newBuilder().trustManager(TRUSTING.getTrustManagers()).build()
            : InsecureChannelCredentials.create();
    return NettyChannelBuilder.forAddress(new InetSocketAddress(to.host(), to.port()), credentials)
        .disableRetry()
        .directExecutor()
        .flowControlWindow(WINDOW)
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .maxInboundMetadataSize(64 * 1024)
        .userAgent("lastcall")
        .build();
  }

  /** Asks the server for its own limit. This blocks, and calls need not wait for it. */
  void learnLimit() {
    Greeting greeting = Greeting.from(to, tls);
    if (greeting.speaks() == Greeting.Speaks.HTTP2) {
      mostCalls = greeting.mostCalls();
    }
  }

  /** Counts one more open call on the first lane with room. */
  synchronized Lane take() {
    int index = 0;
    while (index < lanes.size() && lanes.get(index).open.get() >= mostCalls) {
      index++;
    }
    if (index == lanes.size()) {
      lanes.add(fresh());
    } else if (lanes.get(index).channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
      // While it backs off, it would refuse calls that the target never saw.
      lanes.set(index, fresh()).channel.shutdown();
    }
    Lane lane = lanes.get(index);
    lane.open.incrementAndGet();
    return lane;
  }

  private Lane fresh() {
    return new Lane(open(to, tls), new AtomicInteger());
  }

  @Override
  public synchronized void close() {
    lanes.forEach(lane -> lane.channel.shutdownNow());
  }
}
