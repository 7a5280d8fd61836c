create table orders (
  id varchar(64) not null,
  booked_at timestamp(3) not null default current_timestamp(3)
);
