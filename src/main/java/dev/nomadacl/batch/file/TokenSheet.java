package dev.nomadacl.batch.file;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.TokenRequest;
import java.util.List;

/**
 * What a file asks for. With no rows there is always a fault.
 *
 * @param rows the rows that could be read; one whose structure is at fault is left out
 * @param literalNames whether the file is an exported token list, in whose names {@code {n}} is plain text
 */
public record TokenSheet(List<TokenRequest> rows, List<String> warnings, List<Fault> faults, boolean literalNames) {}
