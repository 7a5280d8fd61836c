package dev.lastcall.grpc;

import io.grpc.netty.shaded.io.netty.bootstrap.ServerBootstrap;
import io.grpc.netty.shaded.io.netty.buffer.ByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.Unpooled;
import io.grpc.netty.shaded.io.netty.channel.Channel;
import io.grpc.netty.shaded.io.netty.channel.ChannelFutureListener;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelInitializer;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.SocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.DefaultHttp2FrameWriter;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2ConnectionHandlerBuilder;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2Error;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2FrameAdapter;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Netty's HTTP/2 server, for the frames that grpc-java sends only in a race, or not at all. */
final class FrameServer extends Http2FrameAdapter implements AutoCloseable {
  enum Way {
    REFUSES_THE_STREAM,
    GOES_AWAY_BEFORE_IT,
    GOES_AWAY_AFTER_IT_AND_CLOSES,
    CLOSES,
    ANSWERS_AS_A_WEB_SERVER
  }

  final AtomicInteger calls = new AtomicInteger();
  private final EventLoopGroup thread = new NioEventLoopGroup(1);
  private final Way way;
  private final Channel listener;

  FrameServer(Way way) {
    this.way = way;
    listener =
        new ServerBootstrap()
            .group(thread)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel connection) {
                    connection
                        .pipeline()
                        .addLast(
                            new Http2ConnectionHandlerBuilder()
                                .server(true)
                                .frameListener(FrameServer.this)
                                .build());
                  }
                })
            .bind(CallCases.ANY_PORT)
            .syncUninterruptibly()
            .channel();
  }

  int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  @Override
  public int onDataRead(
      ChannelHandlerContext to, int stream, ByteBuf data, int padding, boolean last) {
    if (last) {
      calls.incrementAndGet();
      answer(to, stream);
    }
    return data.readableBytes() + padding;
  }

  private void answer(ChannelHandlerContext to, int stream) {
    var frames = new DefaultHttp2FrameWriter();
    ByteBuf none = Unpooled.EMPTY_BUFFER;
    ChannelFutureListener hangUp =
        sent -> {
          var unusedToo = ((SocketChannel) to.channel()).shutdownOutput();
        };
    var unused =
        switch (way) {
          case REFUSES_THE_STREAM ->
              frames.writeRstStream(to, stream, Http2Error.REFUSED_STREAM.code(), to.newPromise());
          case GOES_AWAY_BEFORE_IT -> frames.writeGoAway(to, 0, 0, none, to.newPromise());
          case GOES_AWAY_AFTER_IT_AND_CLOSES ->
              frames.writeGoAway(to, stream, 0, none, to.newPromise()).addListener(hangUp);
          case CLOSES -> to.write(none).addListener(hangUp);
          case ANSWERS_AS_A_WEB_SERVER ->
              frames.writeHeaders(
                  to, stream, new DefaultHttp2Headers().status("404"), 0, true, to.newPromise());
        };
    to.flush();
  }

  @Override
  public void close() {
    var unused = thread.shutdownGracefully(0, 0, TimeUnit.SECONDS);
  }
}
