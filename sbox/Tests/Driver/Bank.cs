using Applejack.Vehicles;
using Motorpool;
using Sandbox;

namespace Driver;

/// <summary>Each buyer's money is held, paid or refunded. It outlasts a crash, as a game's would.</summary>
sealed class Bank : IBank
{
    const string FileName = "bank.json";

    public Dictionary<string, Payment> Payments { get; } =
        Wire.Read<Dictionary<string, Payment>>(FileSystem.Data.ReadAllText(FileName) ?? "{}");

    public IReadOnlyCollection<string> HeldSales => [.. Payments.Keys.Where(id => Payments[id].State == "held")];

    public bool TryHold(string saleId, string buyerId, string? sellerId, decimal price)
    {
        Save(saleId, new(buyerId, "held"));
        return true;
    }

    public void PaySeller(string saleId) => Save(saleId, Payments[saleId] with { State = "paid" });

    public void Refund(string saleId) => Save(saleId, Payments[saleId] with { State = "refunded" });

    void Save(string saleId, Payment payment)
    {
        Payments[saleId] = payment;
        FileSystem.Data.WriteAllText(FileName, Wire.Write(Payments));
    }

    public sealed record Payment(string Buyer, string State);
}
