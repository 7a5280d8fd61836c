-- One row for each task that has ended or is waiting for a process to take it up.
create table thumbnails (
  id         text primary key,
  state      text not null check (state in ('done', 'error', 'pending')),
  kind       text not null default 'thumbnail',
  request_id text,
  image      text not null default '',
  process    text not null default '', -- who has claimed it, if anyone
  created    timestamptz not null default now()
);

create index thumbnails_pending on thumbnails (created) where state = 'pending';

-- The side effect that must happen once for each task that is done.
-- It has no key, like a payment provider's ledger, so a repeat shows as a second row.
create table charges (id text not null);
