// The parts of nbformat and of Jupyter's API that the page uses. Objects keep
// whatever other keys they came with.

export type Bundle = Record<string, unknown>;
export type CellType = "code" | "markdown" | "raw";

export interface Output {
  output_type: string;
  name?: string;
  text?: string;
  data?: Bundle;
  traceback?: string[];
  [key: string]: unknown;
}

export interface CellData {
  id?: string;
  cell_type: CellType;
  source: string;
  metadata: Record<string, unknown>;
  attachments?: Record<string, Bundle>;
  execution_count?: number | null;
  outputs?: Output[];
}

export interface NotebookData {
  cells: CellData[];
}

export interface Entry<Content = null> {
  name: string;
  path: string;
  type: "directory" | "notebook" | "file";
  hash: string;
  content: Content;
}

export interface Message {
  channel: string;
  header: { msg_type: string };
  parent_header: { msg_id?: string };
  content: {
    execution_state?: string;
    execution_count?: number | null;
    status?: string;
    name?: string;
    text?: string;
    data?: Bundle;
    transient?: { display_id?: string };
    payload?: { data: Bundle }[];
    matches?: string[];
    cursor_start?: number;
    cursor_end?: number;
  };
}
