create table audit_event (
    seq           bigint primary key,
    recorded_at   timestamp(3) with time zone not null,
    action        varchar not null,
    outcome       varchar not null,
    source        varchar not null,
    actor_id      varchar,
    actor_name    varchar,
    actor_address varchar,
    target_type   varchar,
    target_id     varchar,
    target_name   varchar,
    target_region varchar,
    operation_id  varchar,
    batch_id      varchar,
    reason        varchar,
    before_state  varchar,
    after_state   varchar,
    error_status  integer,
    error_method  varchar,
    error_path    varchar,
    error_message varchar,
    hash          varchar not null
);

-- The search index, written once for every 65,536 events. If it is emptied, the next start makes it again from the log.
create table audit_index (
    bucket  integer not null,
    segment integer not null,
    runs    bytea   not null,
    primary key (bucket, segment)
);
