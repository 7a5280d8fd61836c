package com.example.mailer;

import org.springframework.core.task.TaskRejectedException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class MailController {
  record Mail(String id) {}

  private final Sender sender;

  MailController(Sender sender) {
    this.sender = sender;
  }

  @PostMapping("/mails")
  @ResponseStatus(HttpStatus.ACCEPTED)
  void submit(@RequestBody Mail mail) throws InterruptedException {
    sender.send(mail.id());
  }

  @ExceptionHandler(TaskRejectedException.class)
  @ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
  void full() {}
}
