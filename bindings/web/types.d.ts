// What the JavaScript here needs of the files that only the build puts beside it.

declare module "*/cazique.js" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  export class Desk {
    static create(): Desk;
    answer(request: string): string;
  }
  export class Protocol {
    static create(): Protocol;
    send(commands: string): void;
  }
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

type Content = Uint8Array | Blob;
/** A file's path and its content. With none, it is removed. */
type Update = [path: string, content: Content | undefined];

/** A worker, as both Node and a browser can have one. */
interface Thread {
  ask(message: object, hear: (text: string | null) => void, fail: (reason: unknown) => void): void;
  /** It has nothing to do, and must not keep the program running. */
  rest(): void;
  end(): void;
}
