package com.example.notifier;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableAsync;

@SpringBootApplication
public class NotifierApplication {
  public static void main(String[] args) {
    SpringApplication.run(NotifierApplication.class, args);
  }

  /** Without this, {@code @Async} does nothing, and the listener does the work itself. */
  @Configuration
  @EnableAsync
  @ConditionalOnBooleanProperty("notifier.async")
  static class InTheBackground {}
}
