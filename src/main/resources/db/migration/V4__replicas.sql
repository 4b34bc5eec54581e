-- On PostgreSQL, the console that last held the writer's lock. There is one row.
-- Each of its transactions adds one to commits, which is how it learns the fate of a commit that got no answer.
create table lock_holder (
    id           varchar not null,
    address      varchar not null,
    relay_key    varchar not null,
    signing_key  varchar not null,
    drain_millis bigint  not null,
    commits      bigint  not null
);

insert into lock_holder values ('', '', '', '', 0, 0);
