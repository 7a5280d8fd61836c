package dev.lastcall.grpc;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the file that {@code submit.grpc.descriptors} names. */
final class DescriptorFile {
  static final String HOW =
      "protoc --include_imports --descriptor_set_out=service.binpb service.proto, or buf build -o"
          + " service.binpb";

  private DescriptorFile() {}

  static Schema read(Path file) {
    List<FileDescriptorProto> files;
    try {
      files = FileDescriptorSet.parseFrom(Files.readAllBytes(file)).getFileList();
    } catch (InvalidProtocolBufferException otherContent) {
      files = List.of();
    } catch (IOException e) {
      throw new SetupException("Cannot read " + file + " (submit.grpc.descriptors).", e);
    }
    if (files.isEmpty()) {
      throw new SetupException(
          "%s is not a descriptor set (submit.grpc.descriptors). Make one with %s."
              .formatted(file, HOW));
    }
    return new Schema(files, String.valueOf(file.getFileName()));
  }
}
