package dev.lastcall.grpc;

import dev.lastcall.engine.load.TaskRows;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.files.keys.KindKeys;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Tasks as gRPC calls. */
public final class GrpcKind implements TransportKind, KindKeys {
  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(Grpc.class);
  }

  @Override
  public boolean carries(Submit submit) {
    return submit instanceof Grpc;
  }

  @Override
  public void require(Workload workload) {
    var submit = (Grpc) workload.submit();
    TaskRows.requireEachFits(
        workload,
        values -> {
          CallTemplate template = new CallTemplate(workload, values);
          return cells -> {
            template.message(cells);
            template.headers(cells);
          };
        });
    if (submit.descriptors() != null) {
      // A placeholder has no value yet, so the message's values are checked with the trial task.
      DescriptorFile.read(submit.descriptors())
          .method(submit)
          .requireFields(new CallTemplate(workload, name -> "1").message(name -> "1"));
    }
  }

  @Override
  public Transport open(Workload workload, Wiring wiring) {
    Path file = ((Grpc) workload.submit()).descriptors();
    return new GrpcTransport(workload, wiring, file == null ? null : DescriptorFile.read(file));
  }

  @Override
  public void warmUp(int tasks) throws IOException, InterruptedException {
    Rehearsal.run(tasks);
  }
}
