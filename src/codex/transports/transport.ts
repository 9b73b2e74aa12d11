export interface TransportListener {
  /** One whole message. */
  message(text: string): void;
  messageTooLong(): void;
  /** Nothing more will come. */
  closed(reason: Error): void;
}

/** Carries messages to and from one `codex app-server`, and knows nothing of what they mean. */
export interface Transport {
  listen(listener: TransportListener): void;
  send(text: string): void;
  close(): void;
}
