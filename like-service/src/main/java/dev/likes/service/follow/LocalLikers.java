package dev.likes.service.follow;

import static java.util.stream.Collectors.toMap;

import dev.likes.service.batching.Batcher;
import dev.likes.service.model.Listed;
import dev.likes.service.model.Partition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.springframework.stereotype.Component;

/** Answers with items' newest likers from this instance's copies, behind a barrier, and keeps those that had to be read. */
@Component
public class LocalLikers {

    /** How many to read. Twice what can be asked for, so that a few unlikes need no new read. */
    public static final int KEPT = 20;

    private static final int REQUESTS_PER_BARRIER = 100;

    private final Followers followers;
    private final Copies copies;
    private final Batcher<Partition, Question, Answer> barriers =
            new Batcher<>("likers", REQUESTS_PER_BARRIER, this::answer);

    LocalLikers(Followers followers, Copies copies) {
        this.followers = followers;
        this.copies = copies;
    }

    private record Question(List<Long> items, int each) {}

    /** Takes the start of an item's list, which must have been read after the {@link Answer} came. */
    public interface Keeper {

        void keep(List<Listed> rows, boolean whole);
    }

    /** Each item is in one of the two. */
    public record Answer(Map<Long, List<Listed>> found, Map<Long, Keeper> missing) {}

    public Future<Answer> request(Partition partition, List<Long> items, int each) {
        if (!copies.isOn()) {
            return CompletableFuture.completedFuture(new Answer(
                    Map.of(), items.stream().collect(toMap(item -> item, item -> (rows, whole) -> {}))));
        }
        return barriers.submit(partition, new Question(items, each));
    }

    private List<Answer> answer(Partition partition, List<Question> questions) {
        Follower follower = followers.of(partition);
        follower.catchUp();
        return questions.stream()
                .map(question -> {
                    var answer = new Answer(new HashMap<>(2 * question.items().size()), new HashMap<>(0));
                    for (Long item : question.items()) {
                        List<Listed> rows = follower.newest(item, question.each());
                        if (rows != null) {
                            answer.found().put(item, rows);
                        } else {
                            answer.missing().put(item, follower.awaitNewest(item));
                        }
                    }
                    return answer;
                })
                .toList();
    }
}
