package dev.likes.bench.baselines;

import java.util.List;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Baseline 5: what Spring MVC and the load generator cost by themselves. */
@RestController
@RequestMapping("/5")
class EmptyHandler implements Baseline {

    @Override
    public Liked like(long bizId, long userId) {
        return new Liked(bizId, 0, false);
    }

    @Override
    public List<String> status(List<Long> bizIds, long userId) {
        return List.of();
    }
}
