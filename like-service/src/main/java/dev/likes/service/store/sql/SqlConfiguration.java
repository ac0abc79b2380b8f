package dev.likes.service.store.sql;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.type.ByteArrayTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.flywaydb.core.Flyway;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Wires the store on MySQL, which is the default, on PostgreSQL or on SQLite. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression("!'${likes.store:mysql}'.equalsIgnoreCase('mongodb')")
@MapperScan(basePackageClasses = SqlConfiguration.class, annotationClass = Mapper.class)
@Import({SqlLedger.class, SqlNames.class, SqlItems.class})
class SqlConfiguration {

    @Bean
    Dialect dialect(Environment environment) {
        return Dialect.of(environment);
    }

    @Bean
    TransactionTemplate transactions(PlatformTransactionManager manager) {
        return new TransactionTemplate(manager);
    }

    @Bean
    FlywayMigrationStrategy migrations(Dialect dialect, DataSource pool) {
        return switch (dialect) {
            case MYSQL -> new MySqlMigrations();
            case POSTGRESQL -> new PostgresMigrations(pool);
            case SQLITE ->
                flyway -> Flyway.configure()
                        .configuration(flyway.getConfiguration())
                        .locations("classpath:db/sqlite")
                        .load()
                        .migrate();
        };
    }

    @Bean
    ConfigurationCustomizer dialectOfMappers(Dialect dialect) {
        return mybatis -> {
            mybatis.setDatabaseId(dialect.product());
            mybatis.getVariables().putAll(dialect.words());
            // SQLite's driver has no Blob objects.
            mybatis.getTypeHandlerRegistry().register(byte[].class, JdbcType.BLOB, new ByteArrayTypeHandler());
        };
    }

    @Bean
    static PoolSetup poolSetup(Environment environment) {
        return new PoolSetup(Dialect.of(environment));
    }
}
