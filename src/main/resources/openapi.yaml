# Served as /api/v1/openapi.json, with the aliases written out. A test compares its routes with the controllers'.
openapi: 3.1.0
info:
  title: Nomad ACL Console
  version: "1"
  description: >
    A management token may call everything. A token with the policy console-auditor may read, and any other token may
    read only itself and its own access. Errors are RFC 9457 problem details. A write gets 403 where the console is
    read-only, and 422 where a reason is required and missing.
security:
  - nomadToken: []
  - bearer: []

paths:
  /tokens:
    get:
      summary: Search the tokens
      parameters:
        - &q {name: q, in: query, schema: {type: string}, description: "As in the page's search box."}
        - &sort {name: sort, in: query, schema: {enum: [created, -created, name, -name, type, -type, expires, -expires], default: -created}}
        - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, default: 100}}
        - &cursor {name: cursor, in: query, schema: {type: string}, description: The next of the page before.}
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/TokenPage"}}}}
        default: &problem {$ref: "#/components/responses/Problem"}
  /tokens/export:
    get:
      summary: Export the tokens that match, without secrets
      parameters: [*q, *sort, &format {name: format, in: query, schema: {enum: [csv, jsonl]}}]
      responses: &file {"200": {$ref: "#/components/responses/File"}, default: *problem}
  /tokens/lookup:
    post:
      summary: Find the token that a secret belongs to
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [secret], properties: {secret: {type: string}}}}}}
      responses: &token
        "200": {description: "The token, with its version in ETag.", content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}}
        default: *problem
  /tokens/{accessor}:
    parameters: [&accessor {name: accessor, in: path, required: true, schema: {type: string, format: uuid}}]
    get: {summary: Read a token, responses: *token}
    patch:
      summary: Edit a token, keeping the fields that are left out
      parameters: [&ifMatch {name: If-Match, in: header, schema: {type: string}, description: "An ETag. If the object has changed since, the reply is 409."}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: &text {type: string}
                policies: &texts {type: array, items: {type: string}}
                roles: *texts
                owner: *text
                note: *text
                reason: *text
      responses: *token
    delete:
      summary: Revoke a token
      parameters: [&reason {name: reason, in: query, schema: {type: string, maxLength: 1000}, description: Goes in the audit log.}]
      responses: {"204": {description: Revoked.}, default: *problem}

  /batches:
    get:
      summary: List the batches, newest first
      parameters: [*limit, *cursor]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/BatchPage"}}}}
        default: *problem
    post:
      summary: Create, revoke, rotate, edit or clone tokens
      parameters:
        - &dryRun {name: dryRun, in: query, schema: {type: boolean}, description: Says what would be done and does nothing.}
        - {name: skipExisting, in: query, schema: {type: boolean}, description: Leaves out tokens that exist with the same name and grants.}
        - *reason
        - {name: Idempotency-Key, in: header, schema: {type: string}, description: Equal requests that share a key make one batch.}
      requestBody:
        required: true
        description: A file is a create.
        content:
          application/json: {schema: {$ref: "#/components/schemas/BatchRequest"}}
          text/csv: {}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
      responses:
        "200": {description: A dry run., content: {application/json: {schema: {$ref: "#/components/schemas/DryRun"}}}}
        "202": &batch {description: The batch., content: {application/json: {schema: {$ref: "#/components/schemas/Batch"}}}}
        default: *problem
  /batches/template:
    get: {summary: Get a CSV file to fill in, responses: *file}
  /batches/{id}:
    parameters: [&id {name: id, in: path, required: true, schema: {type: string}}]
    get: {summary: Follow a batch, responses: {"200": *batch, default: *problem}}
  /batches/{id}/items:
    parameters: [*id]
    get:
      summary: List what became of each item
      parameters: [{name: state, in: query, schema: &itemState {enum: [pending, succeeded, failed, unknown, surplus]}}]
      responses:
        "200": {description: Every item., content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: "#/components/schemas/Item"}}}}}}}
        default: *problem
  /batches/{id}/secrets:
    parameters: [*id]
    post:
      summary: Download the secrets, until 24 hours after the batch has ended
      description: Rows of name, accessorId, secretId and expiresAt, or of a reason for a token that is gone.
      parameters: [*format]
      responses: *file
  /batches/{id}/cancel:
    parameters: [*id]
    post: {summary: "Stop a batch, or the revocations that a rotation has scheduled", responses: &accepted {"202": *batch, default: *problem}}
  /batches/{id}/resume:
    parameters: [*id]
    post: {summary: Send what is pending or has failed, responses: *accepted}
  /batches/{id}/retry:
    parameters: [*id]
    post: {summary: The same as resume, responses: *accepted}
  /batches/{id}/rollback:
    parameters: [*id]
    post: {summary: Start a batch that revokes all that this one made, parameters: [*reason], responses: *accepted}
  /batches/{id}/revoke-surplus:
    parameters: [*id]
    post: {summary: Start a batch that revokes this one's surplus copies, responses: *accepted}

  /policies:
    get:
      summary: Search the policies
      parameters: [*q]
      responses:
        "200": {description: "All that match, without their rules.", content: {application/json: {schema: {type: object, properties: {total: &count {type: integer}, items: {type: array, items: {$ref: "#/components/schemas/Policy"}}}}}}}
        default: *problem
    post:
      summary: Create a policy
      parameters: &write [*dryRun, *limit, *reason, *ifMatch]
      requestBody: &policyInput
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string, description: Only when creating.}
                description: *text
                rules: *text
                jobAcl: &jobAcl {type: [object, "null"], properties: {namespace: *text, jobId: *text, group: *text, task: *text}}
                reason: *text
      responses:
        "200": &review {description: "For a dry run: the difference, the problems in the rules, and who gains or loses access.", content: {application/json: {schema: {type: object}}}}
        "201": &policy {description: "The policy, with its version in ETag. A dry run gives a review instead.", content: {application/json: {schema: {$ref: "#/components/schemas/Policy"}}}}
        default: *problem
  /policies/{name}:
    parameters: [&name {name: name, in: path, required: true, schema: {type: string}}]
    get: {summary: Read a policy, responses: &onePolicy {"200": *policy, default: *problem}}
    patch: {summary: "Edit a policy, keeping the fields that are left out", parameters: *write, requestBody: *policyInput, responses: *onePolicy}
    delete: {summary: Delete a policy, parameters: *write, responses: &deleted {"200": *review, "204": {description: Deleted.}, default: *problem}}
  /policies/{name}/versions:
    parameters: [*name]
    get:
      summary: List the versions that the audit log has, newest first
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, default: 50, maximum: 50}, description: How many changes a page covers.}
        - {name: before, in: query, schema: {type: integer}, description: The value of next from the page before.}
      responses:
        "200": {description: The versions., content: {application/json: {schema: {type: object, properties: {next: {type: [integer, "null"]}, items: {type: array, items: {type: object, properties: {id: *text, description: *text, rules: *text, jobAcl: *jobAcl, masked: &flag {type: boolean}}}}}}}}}
        default: *problem
  /policies/{name}/versions/{id}/restore:
    parameters: [*name, *id]
    post: {summary: Restore a version, parameters: *write, responses: {"200": *policy, "201": *policy, default: *problem}}
  /policies/_lint:
    post:
      summary: Check rules without storing them
      requestBody: {required: true, content: {application/json: {schema: &rules {type: object, properties: {rules: *text}}}}}
      responses:
        "200": {description: What is wrong., content: {application/json: {schema: {type: object, properties: {problems: &problems {type: array, items: {type: object, properties: {severity: *text, line: *count, column: *count, message: *text}}}}}}}}
        default: *problem
  /policies/_build:
    post:
      summary: Write rules from rows of namespaces and what to allow in them
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {rows: {type: array, items: {type: object, properties: {namespace: *text, level: *text, capabilities: *texts, variables: &objects {type: array, items: {type: object}}}}}}}}}}
      responses: {"200": {description: The rules., content: {application/json: {schema: *rules}}}, default: *problem}
  /policies/_starting-points:
    get:
      summary: List policies to start from
      responses:
        "200": {description: The policies., content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {type: object, properties: {name: *text, description: *text, rules: *text}}}}}}}}
        default: *problem

  /roles:
    get:
      summary: Search the roles
      parameters: [*q]
      responses:
        "200": {description: "All that match. lacking says why the cluster can have none.", content: {application/json: {schema: {type: object, properties: {total: *count, items: {type: array, items: {$ref: "#/components/schemas/Role"}}, lacking: &maybeText {type: [string, "null"]}}}}}}
        default: *problem
    post:
      summary: Create a role
      parameters: *write
      requestBody: &roleInput {required: true, content: {application/json: {schema: {type: object, properties: {name: *text, description: *text, policies: *texts, reason: *text}}}}}
      responses:
        "200": *review
        "201": &role {description: "The role, with its version in ETag. A dry run gives a review instead.", content: {application/json: {schema: {$ref: "#/components/schemas/Role"}}}}
        default: *problem
  /roles/{name}:
    parameters: [*name]
    get: {summary: Read a role, responses: &oneRole {"200": *role, default: *problem}}
    patch: {summary: "Edit a role, keeping the fields that are left out", parameters: *write, requestBody: *roleInput, responses: *oneRole}
    delete: {summary: Delete a role, parameters: *write, responses: *deleted}

  /login:
    post:
      summary: Exchange a JWT for a Nomad token
      security: []
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [method, jwt], properties: {method: *text, jwt: *text}}}}}
      responses:
        "200": {description: "The new token, with its secret.", content: {application/json: {schema: {type: object, properties: {accessorId: *text, secretId: *text, name: *text, type: *text, policies: *texts, roles: *texts, global: {type: boolean}, expiresAt: *maybeText}}}}}
        default: *problem
  /sso/methods:
    get:
      summary: List the auth methods, each with its rules
      responses:
        "200": {description: "lacking says why the cluster can have none.", content: {application/json: {schema: {type: object, properties: {total: *count, items: {type: array, items: {$ref: "#/components/schemas/AuthMethod"}}, lacking: *maybeText}}}}}
        default: *problem
    post:
      summary: Create an auth method
      parameters: *write
      requestBody: &methodInput
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: *text
                type: {enum: [OIDC, JWT]}
                default: {type: boolean}
                tokenLocality: {enum: [local, global], default: local}
                maxTokenTtl: {type: string, examples: [8h]}
                tokenNameFormat: *text
                config: {type: object, description: "By Nomad's names; null clears one. OIDCClientSecret and OIDCClientAssertionKey are written and never read, and cannot be empty."}
                reason: *text
      responses:
        "200": *review
        "201": &method {description: "The method, with its version in ETag. A dry run gives a review instead.", content: {application/json: {schema: {$ref: "#/components/schemas/AuthMethod"}}}}
        default: *problem
  /sso/methods/{name}:
    parameters: [*name]
    get: {summary: Read an auth method, responses: &oneMethod {"200": *method, default: *problem}}
    patch: {summary: "Edit an auth method, keeping the fields and settings that are left out", parameters: *write, requestBody: *methodInput, responses: *oneMethod}
    delete: {summary: "Delete an auth method, leaving its rules", parameters: *write, responses: *deleted}
  /sso/rules:
    get:
      summary: List the binding rules, orphaned ones included
      responses:
        "200": {description: Oldest first., content: {application/json: {schema: {type: object, properties: {total: *count, items: {type: array, items: {$ref: "#/components/schemas/BindingRule"}}, lacking: *maybeText}}}}}
        default: *problem
    post:
      summary: Create a binding rule
      parameters: *write
      requestBody: &ruleInput
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                authMethod: *text
                description: *text
                selector: *text
                everyone: {type: boolean, description: The only way to a rule without a selector.}
                bindType: {enum: [role, policy, management]}
                bindName: *text
                reason: *text
      responses:
        "200": *review
        "201": &rule {description: "The rule, with its version in ETag. A dry run gives a review instead.", content: {application/json: {schema: {$ref: "#/components/schemas/BindingRule"}}}}
        default: *problem
  /sso/rules/{id}:
    parameters: [*id]
    get: {summary: Read a binding rule, responses: &oneRule {"200": *rule, default: *problem}}
    patch: {summary: "Edit a binding rule, keeping the fields that are left out", parameters: *write, requestBody: *ruleInput, responses: *oneRule}
    delete: {summary: Delete a binding rule, parameters: *write, responses: *deleted}

  /tokens/{accessor}/access:
    parameters: [*accessor]
    get:
      summary: List what a token may do
      responses: &matrix
        "200": {description: The access., content: {application/json: {schema: {$ref: "#/components/schemas/Matrix"}}}}
        default: *problem
  /tokens/{accessor}/access/check:
    parameters: [*accessor]
    get:
      summary: Ask whether a token may do one thing
      parameters: &question
        - &scope {name: scope, in: query, required: true, schema: *text, description: "A policy block's name, or variables."}
        - &capability {name: capability, in: query, required: true, schema: *text, description: "For node and the like, the level."}
        - &scopeName {name: name, in: query, schema: *text, description: "The namespace, pool or volume."}
        - &path {name: path, in: query, schema: *text, description: A variable's path.}
      responses: &decision
        "200": {description: The answer and what decides it., content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}}}
        default: *problem
  /roles/{id}/access:
    parameters: [*id]
    get: {summary: List what a role grants, responses: *matrix}
  /roles/{id}/access/check:
    parameters: [*id]
    get: {summary: Ask whether a role grants one thing, parameters: *question, responses: *decision}
  /policies/{id}/access:
    parameters: [*id]
    get: {summary: List what a policy grants, responses: *matrix}
  /policies/{id}/access/check:
    parameters: [*id]
    get: {summary: Ask whether a policy grants one thing, parameters: *question, responses: *decision}
  /access/matrix:
    get:
      summary: List what a token with these grants could do
      parameters: [{name: policy, in: query, schema: *texts}, {name: role, in: query, schema: *texts}, {name: management, in: query, schema: *flag}]
      responses: *matrix
  /access/who:
    get:
      summary: Ask who may do one thing
      parameters: [*scope, *capability, *scopeName, *path, *limit]
      responses:
        "200": {description: "The tokens, roles and policies.", content: {application/json: {schema: {type: object, properties: {question: *text, search: *text, total: *count, management: *count, anonymous: {$ref: "#/components/schemas/Decision"}, policies: *texts, roles: *texts, uncertain: *texts, items: *objects}}}}}
        default: *problem
  /access/capabilities:
    get:
      summary: List what can be asked on this cluster
      responses:
        "200": {description: Capabilities by scope., content: {application/json: {schema: {type: object, additionalProperties: *texts}}}}
        default: *problem

  /overview:
    get:
      summary: Read the figures of the home page
      responses:
        "200": {description: The figures., content: {application/json: {schema: {type: object, properties: {counts: {type: object, additionalProperties: *count}, expiries: *objects, findings: &findings {type: array, items: {$ref: "#/components/schemas/Finding"}}}}}}}
        default: *problem
  /findings:
    get:
      summary: List the findings
      responses: {"200": {description: The findings., content: {application/json: {schema: {type: object, properties: {items: *findings}}}}}, default: *problem}
  /findings/{id}:
    parameters: [*id]
    get:
      summary: List what a finding is about
      parameters: [*limit]
      responses: &finding
        "200": {description: "The finding, with its subjects as items.", content: {application/json: {schema: {$ref: "#/components/schemas/Finding"}}}}
        default: *problem
  /findings/{id}/accept:
    parameters: [*id]
    post:
      summary: Accept a finding until a date, for some subjects or for all that are open
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {subjects: *texts, until: {type: string, format: date}, reason: *text}}}}}
      responses: *finding
  /findings/{id}/reopen:
    parameters: [*id]
    post:
      summary: Take an acceptance back
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {subjects: *texts}}}}}
      responses: *finding

  /audit:
    get:
      summary: Search the audit log, newest first
      parameters:
        - *q
        - {name: limit, in: query, schema: {type: integer, default: 100, maximum: 1000}}
        - {name: before, in: query, schema: *count, description: The value of next from the page before.}
        - {name: views, in: query, schema: *flag, description: "Includes views, previews and checkpoints."}
      responses: {"200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/EventPage"}}}}, default: *problem}
  /audit/{seq}:
    parameters: [{name: seq, in: path, required: true, schema: *count}]
    get:
      summary: Read one event
      responses: {"200": {description: The event., content: {application/json: {schema: {$ref: "#/components/schemas/Event"}}}}, default: *problem}
  /audit/errors:
    get:
      summary: Group failed Nomad calls by cause
      parameters: [*q]
      responses: {"200": {description: "{items: [{status, method, path, message, calls, first, last, newestSeq}], complete}", content: {application/json: {}}}, default: *problem}
  /audit/as-of:
    get:
      summary: List the tokens that existed at a past moment
      parameters:
        - &at {name: at, in: query, required: true, schema: {type: string, examples: ["2027-01-31T12:00", 7d]}}
        - &can {name: can, in: query, schema: {type: string, examples: ["namespace:alloc-exec:prod"]}}
      responses: {"200": {description: "{at, warnings, items, policies}", content: {application/json: {}}}, default: *problem}
  /audit/as-of/export:
    get:
      summary: Export the tokens that existed at a past moment
      parameters: [*at, *can, *format]
      responses: *file
  /audit/export:
    get:
      summary: Export the audit log, oldest first
      description: The header X-Audit-Last-Seq of the reply is the next value of after.
      parameters: [{name: format, in: query, schema: {enum: [csv, jsonl, ocsf], default: csv}}, *q, {name: after, in: query, schema: *count, description: A seq.}]
      responses: *file
  /audit/verify:
    post:
      summary: Check that the stored log is as it was written
      responses: {"200": {description: What was found., content: {application/json: {schema: {$ref: "#/components/schemas/Verdict"}}}}, default: *problem}
  /audit/public-key:
    get: {summary: Read the key that checkpoints are checked with, responses: {"200": {description: PEM., content: {text/plain: {}}}, default: *problem}}
  /backup:
    post: {summary: Download a backup of the database, responses: {"200": {description: For the restore command., content: {application/zip: {}}}, default: *problem}}

  /openapi.json:
    get: {summary: Read this document, responses: {"200": {description: This document., content: {application/json: {}}}, default: *problem}}

components:
  securitySchemes:
    nomadToken: {type: apiKey, in: header, name: X-Nomad-Token}
    bearer: {type: http, scheme: bearer}
  responses:
    File: {description: A download., content: {text/csv: {}, application/x-ndjson: {}}}
    Problem:
      description: 401, 403, 404, 409, 413, 422, 429, 502 or 503.
      content:
        application/problem+json:
          schema:
            type: object
            properties:
              title: *text
              status: *count
              detail: *text
              errors: {type: array, items: {type: object, properties: {row: &maybeCount {type: [integer, "null"]}, field: *maybeText, message: *text}}}
  schemas:
    Token:
      type: object
      properties:
        accessorId: *text
        name: *text
        type: &type {enum: [client, management]}
        policies: *texts
        roles: *texts
        global: *flag
        region: *maybeText
        ttl: *text
        createdAt: &time {type: string, format: date-time}
        expiresAt: &maybeTime {type: [string, "null"], format: date-time}
        creator: *maybeText
        owner: *maybeText
        note: *maybeText
        batchId: {type: [string, "null"], description: Not in lists.}
        replaces: {type: [string, "null"], description: Not in lists.}
        managed: {type: boolean, description: Not in lists.}
    TokenPage:
      type: object
      properties: {total: *count, items: {type: array, items: {$ref: "#/components/schemas/Token"}}, next: *maybeText, staleRegions: {type: array, items: {type: object, properties: {name: *text, since: *maybeText, why: *text}}}}
    Event:
      type: object
      properties:
        seq: *count
        time: *time
        action: *text
        outcome: {enum: [attempt, success, failure, unknown, denied]}
        source: {enum: [ui, api, outside, console]}
        actor: {type: [object, "null"], properties: {accessorId: *maybeText, name: *maybeText, address: *maybeText}}
        target: {type: [object, "null"], properties: {type: *text, id: *maybeText, name: *maybeText, region: *maybeText}}
        operationId: *maybeText
        batchId: *maybeText
        reason: *maybeText
        before: {}
        after: {}
        error: {type: [object, "null"], properties: {status: *maybeCount, method: *maybeText, path: *maybeText, message: *text}}
        hash: *text
    EventPage:
      type: object
      properties:
        total: *count
        errors: *count
        complete: {type: boolean, description: False if a search for free text read only part of the log.}
        items: {type: array, items: {$ref: "#/components/schemas/Event"}}
        next: *maybeCount
        chart: {type: array, items: {type: object, properties: {from: *time, to: *time, events: *count, errors: *count}}}
    Verdict:
      type: object
      properties:
        valid: *flag
        events: *count
        firstBadSeq: *maybeCount
        checkpoint: {type: [object, "null"], properties: {seq: *count, time: *time, hash: *text}}
        problems: {type: array, items: {type: object, properties: {seq: *count, message: *text}}}
        notes: *texts
    NewTokens:
      type: object
      required: [name, ttl]
      properties:
        name: {type: string, description: "{n} becomes 1, 2, 3 and so on."}
        type: {enum: [client, management], default: client}
        policies: *texts
        roles: *texts
        ttl: {type: string, examples: [never, 8h, 7d, PT90M]}
        global: {type: boolean, default: false}
        region: *text
        count: {type: integer, minimum: 1, default: 1}
        owner: *text
        note: *text
    BatchRequest:
      oneOf:
        - {type: object, required: [create], properties: {create: {type: array, items: {$ref: "#/components/schemas/NewTokens"}}, skipExisting: *flag, reason: *text}}
        - {type: object, required: [revoke], properties: {revoke: *texts, reason: *text}}
        - {type: object, required: [rotate], properties: {rotate: *texts, overlap: {type: string, examples: [1h, 0s]}, global: *flag, reason: *text}}
        - {type: object, required: [clone], properties: {clone: *texts, name: *text, reason: *text}}
        - type: object
          required: [edit]
          properties: {edit: *texts, name: *text, policies: *texts, addPolicies: *texts, removePolicies: *texts, roles: *texts, addRoles: *texts, removeRoles: *texts, owner: *text, note: *text, reason: *text}
    DryRun:
      type: object
      properties:
        total: *count
        tokens: {type: array, items: {type: object, properties: {name: *text, type: *type, policies: *texts, roles: *texts, ttlSeconds: *maybeCount, global: *flag, region: *maybeText, accessorId: *text, owner: *text, note: *text}}}
        warnings: *texts
        leftOut: *objects
    Batch:
      type: object
      properties:
        id: *text
        action: {enum: [create, revoke, rotate, edit]}
        state: {enum: [running, done, cancelled, interrupted]}
        total: *count
        succeeded: *count
        failed: *count
        unknown: *count
        pending: *count
        surplus: *count
        createdAt: *time
        endedAt: *maybeTime
        creator: *maybeText
        reason: *maybeText
        pausedBy: *maybeText
        stopReason: *maybeText
        parentId: *maybeText
        rollbackId: *maybeText
        leftOut: *objects
    BatchPage:
      type: object
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Batch"}}, next: *maybeText}
    Item:
      type: object
      properties: {position: *count, name: *text, state: *itemState, accessorId: *maybeText, replaces: *maybeText, message: *maybeText, adopted: *flag}
    Policy:
      type: object
      properties: {name: *text, description: *text, rules: *text, jobAcl: *jobAcl, tokens: *count, roles: *texts, authMethods: *texts, problems: *problems}
    Role:
      type: object
      properties: {id: *text, name: *text, description: *text, policies: *texts, missingPolicies: *texts, tokens: *count, authMethods: *texts}
    AuthMethod:
      type: object
      properties: {name: *text, type: *text, default: *flag, tokenLocality: *text, maxTokenTtl: *text, tokenNameFormat: *text, namesPerson: *flag, config: {type: object}, secrets: *texts, rules: {type: array, items: {$ref: "#/components/schemas/BindingRule"}}}
    BindingRule:
      type: object
      properties: {id: *text, authMethod: *text, description: *text, selector: *text, everyone: *flag, bindType: *text, bindName: *text, orphaned: *flag, dangling: *flag, roles: *objects, policies: *texts, warnings: *texts}
    Matrix:
      type: object
      properties:
        management: *flag
        items: {type: array, items: {type: object, properties: {scope: *text, name: *text, path: *text, capabilities: *texts, level: *maybeText, denied: *flag, policies: *texts}}}
        caveats: *texts
    Decision:
      type: object
      properties: {allowed: *flag, policy: *maybeText, rule: *maybeText, line: *maybeCount, explanation: *text, remedy: *maybeText}
    Finding:
      type: object
      properties: {id: *text, severity: *text, title: *text, advice: *text, kind: *text, open: *count, accepted: *count, nextReview: {type: [string, "null"], format: date}, search: *maybeText, items: *objects}
