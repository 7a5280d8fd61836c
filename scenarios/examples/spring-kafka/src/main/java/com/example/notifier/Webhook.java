package com.example.notifier;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;
import org.springframework.web.client.RestClient;

@Service
class Webhook {
  private final RestClient client;

  Webhook(@Value("${notifier.url}") String url) {
    this.client = RestClient.create(url);
  }

  @Async
  public void announce(String order) {
    client.post().uri("/orders/{order}", order).retrieve().toBodilessEntity();
  }
}
