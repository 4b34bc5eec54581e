package dev.nomadacl.nomad;

import org.springframework.http.HttpMethod;
import reactor.util.context.ContextView;

/**
 * Published for every call to Nomad that fails.
 *
 * @param path without its query
 * @param context that of the caller, who may have said there on whose behalf the call was made
 */
public record FailedCall(HttpMethod method, String path, NomadException failure, ContextView context) {}
