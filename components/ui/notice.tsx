import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { cn } from "./cn";

const TONES = {
  info: { Icon: Info, box: "border-line bg-sunken", mark: "text-muted" },
  success: { Icon: CircleCheck, box: "border-success/25 bg-success/6", mark: "text-success" },
  warning: { Icon: TriangleAlert, box: "border-warning/30 bg-warning/7", mark: "text-warning" },
  danger: { Icon: CircleAlert, box: "border-danger/25 bg-danger/6", mark: "text-danger" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, className, children }: NoticeProps): ReactElement {
  const { Icon, box, mark } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={cn("flex shrink-0 gap-2.5 rounded-lg border px-3 py-2.5", box, className)}
    >
      <Icon className={cn("mt-0.5", mark)} />
      <div className="flex min-w-0 grow flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-48 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children}
        </div>
        {action && <div className="-my-1 flex flex-wrap gap-2">{action}</div>}
      </div>
    </div>
  );
}
