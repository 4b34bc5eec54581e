package dev.nomadacl.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class LoginQueueTest {

    @Test
    void aFullLineRefusesAtOnceAndMovesOnWhenACallerLeaves() {
        LoginQueue queue = new LoginQueue(1, Duration.ofMinutes(1));
        Disposable stuck = inTurn(queue, Mono.never()).subscribe();
        List<CompletableFuture<Integer>> waiting = IntStream.range(0, LoginQueue.MOST_WAITING)
                .mapToObj(n -> inTurn(queue, Mono.just(n)).toFuture())
                .toList();

        assertThat(inTurn(queue, Mono.just(-1)).toFuture()).isCompletedExceptionally();
        assertThat(waiting).noneMatch(CompletableFuture::isDone);
        stuck.dispose();

        assertThat(waiting.stream().map(CompletableFuture::join))
                .hasSize(LoginQueue.MOST_WAITING)
                .isSorted();
    }

    @Test
    void aLoginWhoseTurnDoesNotComeIsRefusedAndOneThatFailsMakesRoom() {
        LoginQueue queue = new LoginQueue(1, Duration.ofMillis(200));
        Disposable stuck = inTurn(queue, Mono.never()).subscribe();

        assertThatIllegalStateException().isThrownBy(inTurn(queue, Mono.just(1))::block);
        stuck.dispose();

        assertThat(inTurn(queue, Mono.error(new ArithmeticException()))
                        .onErrorReturn(ArithmeticException.class, 2)
                        .block())
                .isEqualTo(2);
        assertThat(inTurn(queue, Mono.just(3)).block()).isEqualTo(3);
    }

    private static Mono<Integer> inTurn(LoginQueue queue, Mono<Integer> login) {
        return queue.inTurn(login, IllegalStateException::new);
    }
}
