import { RunError } from "@pulumi/pulumi";

/** A fault that is the user's to mend. The engine prints its message, and no stack trace. */
export class UserError extends RunError {
  constructor(message: string) {
    super(message);
    // The SDK inspects every uncaught error, and Node 20.20 loops for ever on the frames of one thrown in an `apply`.
    this.stack = message;
  }
}
