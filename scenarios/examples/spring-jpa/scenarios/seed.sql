insert into users values ('test', '{noop}only-for-the-example');
insert into customers values ('acme'), ('Dupont, Fils & Cie'), ('The "Best" Shop');
