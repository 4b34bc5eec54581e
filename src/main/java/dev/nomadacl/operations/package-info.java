/** What running the console takes: a proxy in front, HTTPS, renewed credentials, metrics, logs and the API's description. */
@NullMarked
package dev.nomadacl.operations;

import org.jspecify.annotations.NullMarked;
