package dev.nomadacl.sandbox;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * The settings of one server-only agent, which runs no jobs and talks to nothing but its peers.
 *
 * @param cluster the ports of every server, this one included
 */
record AgentConfig(Ports ports, List<Ports> cluster, boolean acls) {

    // Consul's address is a socket that does not exist, so a Consul on this machine is left alone.
    private static final String TEMPLATE = """
            name                 = "server-%2$s"
            bind_addr            = "%1$s"
            disable_update_check = true
            ports { http = %2$s, rpc = %3$s, serf = %4$s }
            advertise { http = "%1$s", rpc = "%1$s", serf = "%1$s" }
            acl { enabled = %5$s }
            server {
              enabled          = true
              bootstrap_expect = %6$s
              server_join { retry_join = [%7$s], retry_interval = "1s" }
            }
            consul {
              address          = "unix://no-consul.sock"
              auto_advertise   = false
              server_auto_join = false
              client_auto_join = false
            }
            """;

    String hcl() {
        return TEMPLATE.formatted(Ports.HOST, ports.http(), ports.rpc(), ports.serf(), acls, cluster.size(), peers());
    }

    private String peers() {
        return cluster.stream()
                .filter(peer -> !peer.equals(ports))
                .map(peer -> '"' + Ports.HOST + ':' + peer.serf() + '"')
                .collect(joining(", "));
    }
}
