package dev.millrace.scheduler;

import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.run.Context;
import dev.millrace.scheduler.dag.Dag;
import dev.millrace.scheduler.file.DagFolder;
import dev.millrace.scheduler.internal.engine.Catalog;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a folder's DAGs in a scheduler's catalog, and leaves those of the code alone. */
final class FileDags implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);

    private final Catalog catalog;
    private final Map<String, Dag> given = new HashMap<>();
    private volatile Runnable wake = () -> {};
    private final Optional<DagFolder> folder;

    FileDags(Optional<Path> path, Context context, Catalog catalog) {
        this.catalog = catalog;
        this.folder = path.map(root -> DagFolder.read(root, context, new Changes()));
    }

    void watch(Runnable afterChange) {
        wake = afterChange;
        folder.ifPresent(DagFolder::watch);
    }

    Map<Path, List<String>> errors() {
        return folder.map(DagFolder::errors).orElse(Map.of());
    }

    @Override
    public void close() {
        folder.ifPresent(DagFolder::close);
    }

    private final class Changes implements DagFolder.Listener {
        @Override
        public void added(Dag dag) {
            if (isOfTheCode(dag.id())) {
                throw new ModelException("the id " + Names.quote(dag.id())
                        + " is already that of a DAG that the application added. Change one of them.");
            }
            catalog.add(List.of(dag));
            LOG.info("{} the DAG {}", given.put(dag.id(), dag) == null ? "Added" : "Replaced", dag.id());
            wake.run();
        }

        @Override
        public void changed(Dag dag) {
            added(dag);
        }

        @Override
        public void removed(String dagId) {
            if (!isOfTheCode(dagId)) {
                catalog.remove(dagId);
                LOG.info("Removed the DAG {}", dagId);
                wake.run();
            }
            given.remove(dagId);
        }

        private boolean isOfTheCode(String id) {
            return catalog.find(id).filter(dag -> !dag.equals(given.get(id))).isPresent();
        }
    }
}
