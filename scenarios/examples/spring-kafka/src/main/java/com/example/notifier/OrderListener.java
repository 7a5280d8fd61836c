package com.example.notifier;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class OrderListener {
  private final Webhook webhook;

  OrderListener(Webhook webhook) {
    this.webhook = webhook;
  }

  @KafkaListener(topics = "orders")
  void placed(String order) {
    webhook.announce(order);
  }
}
