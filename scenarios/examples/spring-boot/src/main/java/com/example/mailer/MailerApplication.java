package com.example.mailer;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.scheduling.annotation.EnableAsync;

@SpringBootApplication
@EnableAsync
public class MailerApplication {
  public static void main(String[] args) {
    SpringApplication.run(MailerApplication.class, args);
  }
}
