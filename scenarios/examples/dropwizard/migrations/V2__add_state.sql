alter table exports add column state text not null default 'uploaded';
