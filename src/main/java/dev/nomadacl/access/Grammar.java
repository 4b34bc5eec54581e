package dev.nomadacl.access;

import dev.nomadacl.text.Version;

/** Nomad's levels and capabilities, with the version that brought each. */
final class Grammar {
    /** The parts of submit-job that can be granted one by one. */
    static final String PARTS_OF_SUBMIT = """
            register-job plan-job revert-job deregister-job purge-job evaluate-job tag-job-version stable-job
            force-periodic-job promote-deployment pause-deployment unblock-deployment cancel-deployment
            fail-deployment set-alloc-health-deployment gc-allocation pause-allocation delete-service-registration""";

    private static final String READ = """
            list-jobs read-job parse-job read-job-scaling list-scaling-policies read-scaling-policy
            csi-list-volume csi-read-volume""";
    private static final String WRITE = READ + " " + """
            submit-job dispatch-job scale-job read-logs read-fs alloc-exec alloc-lifecycle
            csi-mount-volume csi-write-volume submit-recommendation""";
    private static final String OPERATOR = "license-read keyring-read keyring-rotate keyring-delete snapshot-save";
    private static final String SENTINEL = "sentinel-read sentinel-submit sentinel-delete";

    private Grammar() {}

    static Terms terms(Scope scope, Version version) {
        TermsBuilder terms = new TermsBuilder(scope, version);
        TermsBuilder filled = switch (scope) {
            case NAMESPACE -> namespace(terms);
            case VARIABLES -> variables(terms);
            case NODE_POOL -> labelled(terms, "read", "read write delete");
            case HOST_VOLUME -> labelled(terms, "mount-readonly", "mount-readonly mount-readwrite");
            case NODE, AGENT, QUOTA -> levels(terms, "read", "read write");
            case OPERATOR -> fineGrained(levels(terms, "read", "read write"), "license-read keyring-read", OPERATOR);
            case SENTINEL -> fineGrained(levels(terms, "sentinel-read", SENTINEL), "sentinel-read", SENTINEL);
            case PLUGIN -> plugin(terms);
        };
        return filled.build();
    }

    private static TermsBuilder namespace(TermsBuilder terms) {
        return labelled(terms, READ, WRITE)
                .level("scale", "scale-job read-job-scaling list-scaling-policies read-scaling-policy")
                .capabilities("alloc-node-exec csi-register-plugin sentinel-override")
                .since("1.10.0")
                .level("read", "host-volume-read")
                .level("write", "host-volume-read host-volume-create")
                .capabilities("host-volume-read")
                .implying("host-volume-create", "host-volume-read")
                .implying("host-volume-register", "host-volume-create host-volume-read")
                .implying(
                        "host-volume-write",
                        "host-volume-register host-volume-create host-volume-delete host-volume-read")
                .since("1.11.1")
                .level("scale", "read-job submit-recommendation")
                .since("1.11.2")
                .capabilities("host-volume-delete " + PARTS_OF_SUBMIT);
    }

    private static TermsBuilder variables(TermsBuilder terms) {
        return terms.capabilities("list")
                .implying("read", "list")
                .capabilities("write destroy")
                .capability("deny", Bits.DENY);
    }

    /** The write level outranks read and list, yet no request accepts it, so it works as a deny. */
    private static TermsBuilder plugin(TermsBuilder terms) {
        return terms.level("list", "list")
                .level("read", "list read")
                .level("deny", Bits.DENY)
                .since("1.8.1")
                .level("write", Bits.DENY);
    }

    private static TermsBuilder fineGrained(TermsBuilder terms, String read, String write) {
        return terms.since("1.11.3")
                .level("read", read)
                .level("write", write)
                .level("write", Bits.UNRESTRICTED)
                .capabilities(write)
                .capability("deny", Bits.DENY_NAMED);
    }

    private static TermsBuilder labelled(TermsBuilder terms, String read, String write) {
        return levels(terms, read, write).capabilities(write).capability("deny", Bits.DENY);
    }

    /** Nomad accepts scale wherever it accepts read and write, though only a namespace gives it a meaning. */
    private static TermsBuilder levels(TermsBuilder terms, String read, String write) {
        return terms.level("read", read).level("write", write).level("scale", 0).level("deny", Bits.DENY);
    }
}
