package com.example.mailer;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

@Service
class Sender {
  private static final Logger LOG = LoggerFactory.getLogger(Sender.class);

  private final Duration sendTime;

  Sender(@Value("${mailer.send-time:200ms}") Duration sendTime) {
    this.sendTime = sendTime;
  }

  @Async
  public void send(String id) throws InterruptedException {
    // Stands for the exchange with a mail server.
    Thread.sleep(sendTime.toMillis());
    LOG.info("sent {}", id);
  }
}
