package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "orders")
class PurchaseOrder {
  enum Status {
    RECEIVED,
    INVOICED
  }

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private Long id;

  private String customer;
  private String article;
  private int quantity;

  @Enumerated(EnumType.STRING)
  private Status status = Status.RECEIVED;

  protected PurchaseOrder() {}

  PurchaseOrder(String customer, String article, int quantity) {
    this.customer = customer;
    this.article = article;
    this.quantity = quantity;
  }

  Long id() {
    return id;
  }

  Status status() {
    return status;
  }

  void markInvoiced() {
    status = Status.INVOICED;
  }
}
