namespace Motorpool;

/// <summary>
/// The game's changes in order: each until it is settled, and for seven days more in case of a restore.
/// </summary>
internal sealed class Outbox
{
    static readonly TimeSpan KeptFor = TimeSpan.FromDays(7);

    readonly IPlatform _platform;
    readonly Journal _journal;
    readonly Queue<OutboxEntry> _entries;
    readonly Dictionary<string, OutboxEntry> _byId = new();
    Queue<OutboxEntry> _unsent;
    long _lastNumber;

    public Outbox(IPlatform platform)
    {
        _platform = platform;
        _journal = new(platform);
        _entries = new(_journal.Load());
        _unsent = new(_entries.Where(entry => entry.IsUnsent));
        foreach (var entry in _entries) (_byId[entry.Change.Id], _lastNumber) = (entry, entry.Number);
    }

    /// <summary>Outcomes that the game has not been told yet.</summary>
    public Queue<Receipt> Settled { get; } = new();

    public OutboxEntry? Next => _unsent.TryPeek(out var entry) ? entry : null;

    public bool IsResending => Next?.Progress.SendAgain == true;

    /// <summary>No entry up to this number is waiting.</summary>
    public long SettledThrough => _unsent.FirstOrDefault(entry => !entry.Progress.SendAgain)?.Number - 1 ?? _lastNumber;

    public OutboxEntry? Find(string changeId) => _byId.GetValueOrDefault(changeId);

    public IEnumerable<Change> StandingAfter(long number) =>
        _entries.Where(entry => entry.Number > number && entry.Progress.Outcome != Outcome.Refused)
            .Select(entry => entry.Change);

    /// <summary>Keeps numbers rising after the files that held the earlier ones are gone.</summary>
    public void NumberAfter(long number) => _lastNumber = Math.Max(_lastNumber, number);

    public void Add(Change change, int? season, DateTimeOffset now)
    {
        var entry = _journal.Add(++_lastNumber, change, new(Outcome.Waiting, now, season));
        _entries.Enqueue(entry);
        _unsent.Enqueue(entry);
        _byId[change.Id] = entry;
    }

    public void Accept(OutboxEntry entry, string epoch, DateTimeOffset now)
    {
        var isNews = !entry.Progress.SendAgain;
        entry.Progress = new(Outcome.Accepted, isNews ? now : entry.Progress.At, entry.Progress.Season, epoch);
        if (isNews) Settled.Enqueue(entry.Receipt);
        _journal.Update(new[] { _unsent.Dequeue() });
    }

    public void Refuse(OutboxEntry entry, string reason, DateTimeOffset now)
    {
        _platform.Warn($"{entry.Change.Describe()} was refused: {reason}");
        MarkRefused(entry, reason, now);
        _journal.Update(new[] { _unsent.Dequeue() });
    }

    /// <summary>Drops what belongs to another season, and lines up again what a restore may have lost.</summary>
    public void Follow(FeedPage page)
    {
        var changed = new List<OutboxEntry>();
        var (dropped, again) = (0, 0);
        foreach (var entry in _entries.Where(entry => entry.Progress.Outcome != Outcome.Refused))
        {
            var before = entry.Progress;
            if (before.Season is null)
            {
                entry.Progress = before with { Season = page.Season };
            }
            else if (before.Season != page.Season && before.Outcome == Outcome.Waiting)
            {
                MarkRefused(entry, "Another season has begun.", page.Now);
                dropped++;
            }
            else if (before.Season != page.Season)
            {
                entry.Progress = before with { SendAgain = false };
            }
            else if (!entry.IsUnsent && (page.Restored || before.Epoch != page.Epoch))
            {
                entry.Progress = before with { SendAgain = true };
                again++;
            }
            if (entry.Progress != before) changed.Add(entry);
        }
        _journal.Update(changed);
        _unsent = new(_entries.Where(entry => entry.IsUnsent));

        if (dropped > 0)
            _platform.Warn($"Season {page.Season} has begun. Changes dropped from the one before: {dropped}.");
        if (again > 0) _platform.Warn($"Motorpool was restored from a backup. Changes to send again: {again}.");
    }

    public void Prune(DateTimeOffset now)
    {
        while (_entries.TryPeek(out var oldest) && !oldest.IsUnsent && now - oldest.Progress.At > KeptFor)
        {
            _entries.Dequeue();
            if (Find(oldest.Change.Id) == oldest) _byId.Remove(oldest.Change.Id);
        }
        _journal.KeepFrom(_entries.FirstOrDefault());
    }

    public void Tick() => _journal.Tick();

    public override string ToString()
    {
        var counts = $"Outbox: {_unsent.Count} to send, {_entries.Count - _unsent.Count} kept";
        var refused = _entries.LastOrDefault(entry => entry.Progress.Outcome == Outcome.Refused);
        var refusal = refused is null ? null : $"Last refused: {refused.Change.Describe()}: {refused.Progress.Reason}";
        return string.Join("\n", new[] { counts, refusal, _journal.Problem }.OfType<string>());
    }

    void MarkRefused(OutboxEntry entry, string reason, DateTimeOffset now)
    {
        entry.Progress = new(Outcome.Refused, now, entry.Progress.Season, Reason: reason);
        Settled.Enqueue(entry.Receipt);
    }
}
