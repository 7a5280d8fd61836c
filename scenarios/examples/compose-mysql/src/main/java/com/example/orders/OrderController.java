package com.example.orders;

import org.springframework.core.task.TaskExecutor;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
  record Order(String id) {}

  private final TaskExecutor booking;
  private final JdbcTemplate database;

  OrderController(TaskExecutor booking, JdbcTemplate database) {
    this.booking = booking;
    this.database = database;
  }

  @PostMapping("/orders")
  @ResponseStatus(HttpStatus.ACCEPTED)
  void place(@RequestBody Order order) {
    booking.execute(() -> database.update("insert into orders (id) values (?)", order.id()));
  }

  @ExceptionHandler(TaskRejectedException.class)
  @ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
  void full() {}
}
