package dev.likes.service.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import dev.likes.service.Behaviour;
import dev.likes.service.Instance;
import dev.likes.testkit.Deployment;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;

@Behaviour
class StoreChoiceTest {

    @Test
    void aServerThatIsNotChosenHasNoClient() {
        try (Instance service = Instance.start(new Deployment().settings(Deployment.NO_BROKER))) {
            assertThatThrownBy(() -> service.bean(ConnectionFactory.class))
                    .isInstanceOf(NoSuchBeanDefinitionException.class);
            Class<?> unchosen = Deployment.storeUnderTest().equals("mongodb") ? DataSource.class : MongoClient.class;
            assertThatThrownBy(() -> service.bean(unchosen)).isInstanceOf(NoSuchBeanDefinitionException.class);
            assertThat(service.anonymous()
                            .get("/actuator/health")
                            .ok()
                            .get("status")
                            .stringValue())
                    .isEqualTo("UP");
        }
    }
}
