create table exports (id uuid primary key, report text not null);
