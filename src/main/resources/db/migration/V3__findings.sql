-- A finding that may stand for one object, as it was at subject_version, until the review date.
create table accepted_finding (
    finding         varchar not null,
    subject         varchar not null,
    subject_version bigint  not null,
    review_on       date    not null,
    reason          varchar not null,
    accepted_by     varchar not null,
    primary key (finding, subject)
);

-- Writes of policies and roles that have an attempt in the log and no outcome yet.
create table acl_intent (
    operation_id varchar primary key,
    intent       varchar not null
);
