-- Each ACL object as the audit log last described it. The index leads the key, so that new rows go at the end.
create table known_object (
    kind         varchar not null,
    create_index bigint  not null,
    id           varchar not null,
    modify_index bigint  not null,
    state        varchar not null,
    provenance   varchar,
    primary key (kind, create_index, id)
);

-- One row while a region is not being followed, so that the gap outlasts a kill.
create table open_gap (
    since timestamp(3) with time zone not null
);

create table batch (
    number            bigint generated always as identity primary key,
    id                varchar not null unique,
    action            varchar not null,
    state             varchar not null,
    created_at        timestamp(3) with time zone not null,
    ended_at          timestamp(3) with time zone,
    started_by        varchar not null,
    run_by            varchar not null,
    reason            varchar,
    summary           varchar not null,
    after_indexes     varchar not null,
    overlap_seconds   bigint,
    overlap_cancelled boolean default false not null,
    parent_id         varchar,
    rollback_id       varchar,
    stop_reason       varchar,
    left_out          varchar not null,
    total             integer not null,
    succeeded         integer default 0 not null,
    failed            integer default 0 not null,
    unsettled         integer default 0 not null,
    surplus           integer default 0 not null,
    idempotency_key   varchar unique,
    request_hash      varchar
);

create table batch_item (
    batch_id varchar not null,
    position integer not null,
    task     varchar not null,
    state    varchar not null,
    sent_at  timestamp(3) with time zone,
    made     varchar,
    message  varchar,
    doubts   integer default 0 not null,
    adopted  boolean default false not null,
    primary key (batch_id, position)
);

-- Creates that got no answer and were sent again. Their tokens may still land.
create table stray_send (
    batch_id    varchar not null,
    position    integer not null,
    sent_at     timestamp(3) with time zone not null,
    after_index bigint  not null,
    primary key (batch_id, position, sent_at)
);

create table batch_download (
    batch_id varchar not null,
    accessor varchar not null,
    name     varchar not null
);

-- due_at is null once the revocation has been handed to a batch.
create table scheduled_revocation (
    batch_id varchar not null,
    position integer not null,
    due_at   timestamp(3) with time zone,
    primary key (batch_id, position)
);

create index scheduled_revocation_by_due on scheduled_revocation (due_at);
