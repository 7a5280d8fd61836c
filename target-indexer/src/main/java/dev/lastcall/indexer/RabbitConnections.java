package dev.lastcall.indexer;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.io.IOException;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;

/** Opens connections that come back by themselves, with their channels and consumers. */
final class RabbitConnections {
  private static final long RECONNECT_MILLIS = 500;

  private RabbitConnections() {}

  static Connection open(IndexerSettings settings) throws IOException {
    String url = settings.required("RABBITMQ_URL");
    ConnectionFactory factory = new ConnectionFactory();
    try {
      if (url.regionMatches(true, 0, "amqps:", 0, 6)) {
        // Left to itself, the client would trust any certificate.
        factory.useSslProtocol(SSLContext.getDefault());
        factory.enableHostnameVerification();
      }
      factory.setUri(url);
    } catch (URISyntaxException | GeneralSecurityException | RuntimeException e) {
      // Without the value or the cause, which hold the password.
      throw new IllegalArgumentException("RABBITMQ_URL must be an amqp:// or amqps:// URL");
    }
    factory.setNetworkRecoveryInterval(RECONNECT_MILLIS);
    // By default, a cancel would wait ten minutes for a silent broker.
    factory.setChannelRpcTimeout(answerMillis(settings));
    try {
      return factory.newConnection();
    } catch (IOException | TimeoutException e) {
      throw new IOException("no broker at RABBITMQ_URL: " + e, e);
    }
  }

  /** How long to wait for the broker. The cancel and the close share the close window. */
  static int answerMillis(IndexerSettings settings) {
    return (int) Math.max(1, settings.windows().close().toMillis() / 2);
  }

  static void declare(Channel channel, String queue) throws IOException {
    channel.queueDeclare(queue, true, false, false, null);
  }
}
