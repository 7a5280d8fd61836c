package com.example.shop;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PurchaseController {
  record NewOrder(@NotBlank String customer, @NotBlank String article, @Positive int quantity) {}

  record Receipt(long id, PurchaseOrder.Status status) {}

  private final OrderRepository orders;
  private final Invoicing invoicing;

  PurchaseController(OrderRepository orders, Invoicing invoicing) {
    this.orders = orders;
    this.invoicing = invoicing;
  }

  @PostMapping("/orders")
  @ResponseStatus(HttpStatus.ACCEPTED)
  Receipt place(@Valid @RequestBody NewOrder request) throws InterruptedException {
    PurchaseOrder order =
        orders.save(new PurchaseOrder(request.customer(), request.article(), request.quantity()));
    Receipt receipt = new Receipt(order.id(), order.status());
    invoicing.invoice(order);
    return receipt;
  }

  @GetMapping("/orders/{id}")
  ResponseEntity<Receipt> find(@PathVariable long id) {
    return ResponseEntity.of(orders.findById(id).map(order -> new Receipt(id, order.status())));
  }
}
